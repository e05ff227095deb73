const require=(id)=>process.getBuiltinModule(id)??process.getBuiltinModule('module').createRequire(import.meta.url)(id);
var r=["error","warning","never"],o=({summary:e},n)=>n!=="never"&&e.errors+(n==="warning"?e.warnings:0)>0;export{r as a,o as b};
