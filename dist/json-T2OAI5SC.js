const require=(id)=>process.getBuiltinModule(id)??process.getBuiltinModule('module').createRequire(import.meta.url)(id);
import{b as r}from"./chunk-N6KZSBCB.js";import"./chunk-NS6IBIZB.js";import"./chunk-2TR5JRLX.js";import"./chunk-QICLURJI.js";import"./chunk-Z4ZNTCNB.js";var n=o=>r(o);export{n as render};
