const require=(id)=>process.getBuiltinModule(id)??process.getBuiltinModule('module').createRequire(import.meta.url)(id);
import{a as r}from"./chunk-6AMG3WOS.js";import{a}from"./chunk-7H6KZMF5.js";import{d as l}from"./chunk-YBZXZGXV.js";var i=l(a(),1);var d=(t,n)=>n.length>0?[["bold",t],...n.map(o=>`  ${o}`)]:[],s=t=>t.replaceAll("`","");function y(t,n){let o=e=>typeof e=="string"?r(e):n?(0,i.styleText)(e[0],r(e[1]),{validateStream:!1}):r(e[1]);return`${t.filter(e=>e.length>0).map(e=>e.map(o).join(`
`)).join(`

`)}
`}export{d as a,s as b,y as c};
