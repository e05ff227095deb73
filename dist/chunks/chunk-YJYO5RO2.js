const require=(id)=>process.getBuiltinModule(id)??process.getBuiltinModule('module').createRequire(import.meta.url)(id);
import{a as e,c as r}from"./chunk-YBZXZGXV.js";var p=r((s,i)=>{i.exports=e("node:buffer")});var q=r((t,o)=>{o.exports=e("node:net")});export{p as a,q as b};
