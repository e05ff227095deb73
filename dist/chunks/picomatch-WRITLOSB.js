const require=(id)=>process.getBuiltinModule(id)??process.getBuiltinModule('module').createRequire(import.meta.url)(id);
import{a}from"./chunk-4NYO6GVA.js";import"./chunk-EJA2ALSW.js";export default a();
