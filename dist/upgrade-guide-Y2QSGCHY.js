const require=(id)=>process.getBuiltinModule(id)??process.getBuiltinModule('module').createRequire(import.meta.url)(id);
import{a}from"./chunk-JE5ABWTH.js";import"./chunk-U35V73A5.js";import"./chunk-F77W7ZVB.js";import"./chunk-2TR5JRLX.js";import"./chunk-QICLURJI.js";import"./chunk-Z4ZNTCNB.js";export{a as guide};
