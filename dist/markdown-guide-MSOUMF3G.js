const require=(id)=>process.getBuiltinModule(id)??process.getBuiltinModule('module').createRequire(import.meta.url)(id);
import{j as a,k as b}from"./chunk-34JYBEGY.js";import"./chunk-UWBJX4HD.js";import"./chunk-N6KZSBCB.js";import"./chunk-NS6IBIZB.js";import"./chunk-2TR5JRLX.js";import"./chunk-QICLURJI.js";import"./chunk-Z4ZNTCNB.js";export{a as guidePage,b as guideSteps};
