/** BokehJS, which every page loads before these scripts. */
declare const Bokeh: any
