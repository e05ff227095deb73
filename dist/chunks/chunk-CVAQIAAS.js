const require=(id)=>process.getBuiltinModule(id)??process.getBuiltinModule('module').createRequire(import.meta.url)(id);
var n=["error","warning","never"],o=({summary:e},r)=>r!=="never"&&e.errors+(r==="warning"?e.warnings:0)>0;export{n as a,o as b};
