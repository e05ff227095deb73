const require=(id)=>process.getBuiltinModule(id)??process.getBuiltinModule('module').createRequire(import.meta.url)(id);
import{a}from"./chunk-O4D2F2ZG.js";import"./chunk-Q4LCKUYN.js";import"./chunk-UWBJX4HD.js";import"./chunk-N6KZSBCB.js";import"./chunk-LBYBGG7M.js";import"./chunk-2TR5JRLX.js";import"./chunk-QICLURJI.js";import"./chunk-Z4ZNTCNB.js";export{a as render};
