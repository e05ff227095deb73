const require=(id)=>process.getBuiltinModule(id)??process.getBuiltinModule('module').createRequire(import.meta.url)(id);
var s=/(?![\t])[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}\ufffe\uffff]/gu,t=n=>n.split("").map(e=>`\\u${e.charCodeAt(0).toString(16).padStart(4,"0")}`).join(""),o={"\n":"\\n","\r":"\\r"},p=n=>n.replace(s,e=>o[e]??t(e)).replace(/(##(?:vso)?)\[/g,"$1\\[").replace(/^(\s*)::/,"$1\\::");function i(n){return`${JSON.stringify(n,null,2).replace(/[^\n -~]+/g,r=>r.replace(s,t)).replace(/(##(?:vso)?)\[/g,`$1${t("[")}`)}
`}export{p as a,i as b};
