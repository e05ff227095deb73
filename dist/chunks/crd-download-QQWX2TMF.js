const require=(id)=>process.getBuiltinModule(id)??process.getBuiltinModule('module').createRequire(import.meta.url)(id);
import{a,b}from"./chunk-EJMK44KR.js";import"./chunk-PHHZ3YXT.js";import"./chunk-SJVF2TCD.js";import"./chunk-4NYO6GVA.js";import"./chunk-EJA2ALSW.js";export{b as crdDownload,a as publicApiUrl};
