const require=(id)=>process.getBuiltinModule(id)??process.getBuiltinModule('module').createRequire(import.meta.url)(id);
import{b as r}from"./chunk-6AMG3WOS.js";import"./chunk-PHHZ3YXT.js";import"./chunk-SJVF2TCD.js";import"./chunk-4NYO6GVA.js";import"./chunk-EJA2ALSW.js";var p=o=>r(o);export{p as render};
