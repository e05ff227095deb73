const require=(id)=>process.getBuiltinModule(id)??process.getBuiltinModule('module').createRequire(import.meta.url)(id);
import{a as r,b as i}from"./chunk-EJA2ALSW.js";var o=i((p,e)=>{e.exports=r("node:crypto")});export{o as a};
