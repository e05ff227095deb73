const require=(id)=>process.getBuiltinModule(id)??process.getBuiltinModule('module').createRequire(import.meta.url)(id);
import{a,b as l,c as m}from"./chunk-EJA2ALSW.js";var o=l((p,e)=>{e.exports=a("node:module")});var n=m(o(),1),r=()=>n.default.enableCompileCache?.();export{r as a};
