const require=(id)=>process.getBuiltinModule(id)??process.getBuiltinModule('module').createRequire(import.meta.url)(id);
import{j as a,k as b}from"./chunk-4BEIJM3J.js";import"./chunk-YYSKYV7Y.js";import"./chunk-6AMG3WOS.js";import"./chunk-PHHZ3YXT.js";import"./chunk-SJVF2TCD.js";import"./chunk-4NYO6GVA.js";import"./chunk-EJA2ALSW.js";export{a as guidePage,b as guideSteps};
