// A classic script, which goes ahead of boot.js and of serve_modules.js.
/* exported addModules */

/** Let these texts be imported under their names. @param {Record<string, string>} modules */
function addModules(modules) {
  const address = ([name, text]) => [
    name,
    `data:text/javascript;charset=utf-8,${encodeURIComponent(`${text}\n//# sourceURL=${name}`)}`,
  ]
  const textContent = JSON.stringify({ imports: Object.fromEntries(Object.entries(modules).map(address)) })
  document.head.append(Object.assign(document.createElement("script"), { type: "importmap", textContent }))
}
