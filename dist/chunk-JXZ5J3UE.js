const require=(id)=>process.getBuiltinModule(id)??process.getBuiltinModule('module').createRequire(import.meta.url)(id);
var r="https://api.github.com",e=o=>/^(?:localhost|127(?:\.\d+){3}|\[::1\])$/.test(new URL(o).hostname);function c(o,t){return{...o===r||e(o)?{apiUrl:o,token:t}:{},fetch:async(n,i)=>(await import("./proxied-fetch-LA77D7OP.js")).proxiedFetch(n,i)}}export{r as a,c as b};
