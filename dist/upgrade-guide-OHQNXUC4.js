const require=(id)=>process.getBuiltinModule(id)??process.getBuiltinModule('module').createRequire(import.meta.url)(id);
import{a}from"./chunk-YVDME4RW.js";import"./chunk-OXUVUAI3.js";import"./chunk-NS6IBIZB.js";import"./chunk-2TR5JRLX.js";import"./chunk-QICLURJI.js";import"./chunk-Z4ZNTCNB.js";export{a as guide};
