const require=(id)=>process.getBuiltinModule(id)??process.getBuiltinModule('module').createRequire(import.meta.url)(id);
var t=n=>n.split("/").map(encodeURIComponent).join("/");export{t as a};
