const require=(id)=>process.getBuiltinModule(id)??process.getBuiltinModule('module').createRequire(import.meta.url)(id);
import{a as r,c as t}from"./chunk-YBZXZGXV.js";var c=t((a,e)=>{e.exports=Object.create(r("node:util"))});export{c as a};
