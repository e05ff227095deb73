const require=(id)=>process.getBuiltinModule(id)??process.getBuiltinModule('module').createRequire(import.meta.url)(id);
import{a}from"./chunk-Y5NJTT3D.js";import"./chunk-SSCGRRBU.js";import"./chunk-UWBJX4HD.js";import"./chunk-N6KZSBCB.js";import"./chunk-NS6IBIZB.js";import"./chunk-2TR5JRLX.js";import"./chunk-QICLURJI.js";import"./chunk-Z4ZNTCNB.js";export{a as render};
