const require=(id)=>process.getBuiltinModule(id)??process.getBuiltinModule('module').createRequire(import.meta.url)(id);
async function c(r,n,o){let e=[],t=r.entries(),s=async()=>{for(let[a,i]of t)e[a]=await o(i)};return await Promise.all(Array.from({length:n},s)),e}export{c as a};
