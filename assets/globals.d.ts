/** BokehJS, which every page loads before these scripts. */
declare const Bokeh: any

/** An exported page inlines this ahead of boot.js. */
declare const unpack: typeof import("lsqlab/tables/container.js").unpack

/** The server puts this ahead of serve_modules.js: each module's text, by its name. */
declare const lsqlabModules: Record<string, string>
