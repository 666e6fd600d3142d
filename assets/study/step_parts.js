/** Counts the parts of a step that take a click each. This module needs no DOM. */

/** Before a derivation come a slide's opening and its lists' items, if those take a click each. @param {Protocol.Step} step */
export const partsBeforeDerivation = ({ items }) => (items ? items + 1 : 0)

/** How far a state's `lines` counts, from 1, within a step. @param {Protocol.Step} step */
export const partsOf = (step) => partsBeforeDerivation(step) + step.derivation.length
