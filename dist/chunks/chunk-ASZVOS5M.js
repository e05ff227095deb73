const require=(id)=>process.getBuiltinModule(id)??process.getBuiltinModule('module').createRequire(import.meta.url)(id);
import{a as r,c as i}from"./chunk-YBZXZGXV.js";var o=i((p,e)=>{e.exports=r("node:fs/promises")});export{o as a};
