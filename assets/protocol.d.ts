/** What the page and a host say to each other. Each type names the Python that writes or reads it. */
declare namespace Protocol {
  /** Controls' values, by name. Those from an address are text until a host has read them. */
  type Values = Record<string, any>
  /** Text as a tree, from viz/course/words.py. */
  type Words = any[]
  type Roles = import("lsqlab/data/roles.js").Roles

  // viz/course/figure.py and describe.py

  interface Control {
    kind: string
    label: string
    doc: string | null
    rule: string
    when: string | null
    camera?: string
    /** What this kind adds, in `details` of viz/lessons/kit/controls.py. */
    [detail: string]: any
  }

  interface Preset {
    title: string
    tabulate: string[]
    also: string[]
    views: string[]
    view: string
    layers: string[]
    lead: Words
    plainLead: Words
  }

  interface Lesson {
    name: string
    title: string
    headline: string
    controls: Record<string, Control>
    presets: Record<string, Preset>
    views: Record<string, any>
    layers: Record<string, any>
    readouts: any[]
    given: any
    savesCsv: boolean
    plots: Record<string, any>
    equations: { math: any; when: string; more: boolean }[]
    steps: Step[]
  }

  interface Term {
    text: Words
    also: string[]
    /** A figure that shows it, or a paragraph of a lesson's article. */
    state: StepState | { lesson: string; at: number } | null
  }

  interface Descriptions {
    describe: Lesson
    article: { title: string; steps: Step[]; practice: number }
    glossary: { terms: Record<string, Term>; notation: Words }
    contents: { title: string; text: Words; steps: (Step & { state: StepState })[] }
    thumbnails: { pictures: Record<string, string> }
    routes: { endings: Record<string, { summary: Step[]; review: Step[] }> }
  }

  // viz/course/steps.py and answers.py

  interface StepState {
    lesson: string
    preset: string
    values: Values
    view?: string
    layers?: string[]
    plots?: string[]
    controls?: string[]
    readouts?: string[]
    hide?: string[]
  }

  interface Question {
    kind: string
    readout: string
    wants: string
    several: boolean
    marks: number
    tries: number | null
    choices: Words[]
    why: Words[]
    slips: Words[]
    hints: Words[]
    movable?: string[]
    needs?: string
  }

  interface Variant {
    values: Values
    readouts: Record<string, string>
    accept?: number[][]
    slips?: number[][][]
    slipsPassed?: number[]
    number?: string
    guess?: any
    solution?: Values
  }

  interface Step {
    id: string
    /** Null for a slide of words alone. */
    state: StepState | null
    roles?: Roles
    varied: string[]
    variants: Variant[]
    title: Words
    text: Words
    caption: Words
    explain: Words
    derivation: { why: Words; math: Words; numbers: Words }[]
    answer?: Question
    /** Only in a lecture: how many of its lists' items take a click each, and whether it comes from an article. */
    items?: number
    included?: boolean
  }

  // viz/lectures/lecture.py and viz/bundle.py

  interface Lecture {
    title: string
    file: string
    steps: Step[]
    sheet: string
    format1Sheet: string
    warnings: string[]
  }

  /** What only the speaker's page is given: each step's notes, and a font for them. */
  interface Notes {
    steps: Words[]
    font: Settings["font"]
  }

  interface CatalogEntry {
    name: string
    group: string
    title: string
    headline: string
    needs: string[]
    questions: string[]
    takesData: boolean
    hasArticle: boolean
  }

  interface Wording {
    language: string
    byModel: boolean
    /** Tells these phrases and symbols from any others. It is empty if there are none. */
    key: string
    phrases: Record<string, string>
    symbols: Record<string, string>
  }

  interface Route {
    name: string
    title: string
    text: string
    lessons: CatalogEntry[]
    /** The ids of its review's questions. */
    questions: string[]
  }

  interface Settings {
    catalog: CatalogEntry[]
    routes: Route[]
    /** The one that the page opens on. */
    route: string | null
    home: "lecture" | "lesson" | "contents"
    first: string
    opening: Step | null
    styles: string
    font: { family: string; file: string; inLabels: string }
    wording: Wording
    snippet: string
    limit: number
    lecture: Lecture | null
    data: import("lsqlab/data/draft.js").Loaded | null
    /** Whether the page is a component in someone else's, and whether it fills its box there. */
    guest?: boolean
    fill?: boolean
    /** What only an export has: its engine's script, and whether it is a SCORM package. */
    engine?: string | null
    scorm?: boolean
    /** Other pages of a site, which its contents list after the lessons. */
    links?: { group: string; href: string; title: string; text: string }[]
  }

  // viz/protocol/wire.py and host.py

  interface Scene {
    key: string
    panes: Record<string, import("lsqlab/plot/axes.js").Pane>
    stops: Record<string, number[]>
    usual: Values
  }

  interface Frame {
    marks: Record<string, import("lsqlab/plot/mark.js").Sent>
    readouts: Record<string, string>
    landmarks: Record<string, Record<string, number>>
    adopted: Values
    status: string
  }

  interface Picture {
    lesson: string
    preset: string
    values: Values
    source: string | null
    frame: Frame
    /** Left out if the request named it. */
    scene?: Scene
    /** What a table of frames changed in the values, to answer at all. */
    notice?: string
    /** The controls that such a table can answer for. */
    free?: string[]
  }

  // viz/protocol/requests.py and uploads.py

  interface DataChoice {
    key: string
    roles: Roles
    points?: number[][]
  }

  interface Subject {
    lesson: string
    preset: string
    values: Values
    data: DataChoice | null
  }

  interface Requests {
    describe: { lesson: string }
    article: { lesson: string }
    glossary: {}
    contents: {}
    thumbnails: {}
    routes: {}
    /** With no `values`, the state that Python holds. */
    frame: Partial<Subject> & { lesson: string; scene?: string; marks?: string[] | null }
    /** A table of the frames at each stop of one slider, from viz/tables/rows.py. */
    row: Subject & { slider: string; marks?: string[] | null }
    csv: Subject
    python: Subject
    /** The other keys are the options of viz/data/options.py. */
    read: { name: string; content?: string; near?: number; [option: string]: any }
    grid: { data: DataChoice }
    points: { data: DataChoice; points: number[][] }
    report: { data: DataChoice; fit: Record<string, any> }
  }

  interface Answers extends Descriptions {
    frame: Picture
    row: { table?: string | null; unfinished?: boolean }
    csv: { text: string }
    python: { text: string }
    read: { key: string; names: string[] }
    grid: import("lsqlab/data/draft.js").Sheet
    points: { changes: { edits: import("lsqlab/data/draft.js").Edit[]; skip: number[] } }
    report: { article: string; document: string }
  }

  interface Refusal {
    error: string
    /** The control whose value was wrong. */
    control?: string
    /** Whether the host has lost the user's file. */
    resend?: boolean
  }

  type Op = keyof Requests
  type Request<O extends Op = Op> = { op: O } & Requests[O]
  type Reply<O extends Op = Op> = (Answers[O] & { error?: undefined; resend?: undefined }) | Refusal
  /** It always resolves: to an answer, or to a refusal. */
  type Ask = <O extends Op>(request: Request<O>) => Promise<Reply<O>>
}
