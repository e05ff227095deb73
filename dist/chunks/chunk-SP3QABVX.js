const require=(id)=>process.getBuiltinModule(id)??process.getBuiltinModule('module').createRequire(import.meta.url)(id);
import{a,c as l,d as m}from"./chunk-YBZXZGXV.js";var o=l((p,e)=>{e.exports=a("node:module")});var n=m(o(),1),r=()=>n.default.enableCompileCache?.();export{r as a};
