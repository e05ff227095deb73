const require=(id)=>process.getBuiltinModule(id)??process.getBuiltinModule('module').createRequire(import.meta.url)(id);
import{a}from"./chunk-HHVR5VTG.js";import"./chunk-YBZXZGXV.js";export default a();
