const require=(id)=>process.getBuiltinModule(id)??process.getBuiltinModule('module').createRequire(import.meta.url)(id);
import{a}from"./chunk-QICLURJI.js";import"./chunk-Z4ZNTCNB.js";export default a();
