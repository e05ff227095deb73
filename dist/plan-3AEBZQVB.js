const require=(id)=>process.getBuiltinModule(id)??process.getBuiltinModule('module').createRequire(import.meta.url)(id);
import{a,b}from"./chunk-DXTWF32L.js";import"./chunk-XYQ24NGM.js";import"./chunk-YHE7HPNR.js";import"./chunk-NS6IBIZB.js";import"./chunk-2TR5JRLX.js";import"./chunk-QICLURJI.js";import"./chunk-Z4ZNTCNB.js";export{a as planFixes,b as planWrite};
