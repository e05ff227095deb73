const require=(id)=>process.getBuiltinModule(id)??process.getBuiltinModule('module').createRequire(import.meta.url)(id);
import{a}from"./chunk-LMN5FWOH.js";import"./chunk-KPEQ3SYR.js";import"./chunk-UWBJX4HD.js";import"./chunk-N6KZSBCB.js";import"./chunk-F77W7ZVB.js";import"./chunk-2TR5JRLX.js";import"./chunk-QICLURJI.js";import"./chunk-Z4ZNTCNB.js";export{a as render};
