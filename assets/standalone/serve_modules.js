// Starts a served page from one file, since a request for each module would cost seconds on a slow network.
// It is a classic script, which viz/server/scripts.py puts after the modules' texts.
/* global lsqlabModules */
{
  const address = ([name, text]) => [
    name,
    URL.createObjectURL(new Blob([`${text}\n//# sourceURL=${name}`], { type: "text/javascript;charset=utf-8" })),
  ]
  const imports = Object.fromEntries(Object.entries(lsqlabModules).map(address))
  document.head.append(
    Object.assign(document.createElement("script"), { type: "importmap", textContent: JSON.stringify({ imports }) }),
  )
  import("lsqlab/served/start.js")
}
