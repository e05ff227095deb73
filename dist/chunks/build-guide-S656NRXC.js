const require=(id)=>process.getBuiltinModule(id)??process.getBuiltinModule('module').createRequire(import.meta.url)(id);
import{b as a,c as b,d as c}from"./chunk-FVRKVVXC.js";import"./chunk-PHHZ3YXT.js";import"./chunk-SJVF2TCD.js";import"./chunk-4NYO6GVA.js";import"./chunk-EJA2ALSW.js";export{b as guideFor,a as guidesFor,c as handOverGuide};
