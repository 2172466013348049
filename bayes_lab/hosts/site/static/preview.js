// Shows a frame that the build drew, from the first moment until Python has one of its own.

// A link with only these is a step as it starts.
const PLAIN = new Set(["step", "lang"]);
// These change the picture and the numbers, and leave the step's words true. Any other changes the layout.
const OWN_SCENE = new Set(["scene", "preset", "seed", "ghost", "answer", "tab"]);
const NARROW_PX = 600;
const CONTROLS = "button, input, select, textarea, .plot-frame";

export class Preview {
  #waking = new AbortController();

  constructor(site) {
    this.site = site;
  }

  /** `request` is the stage's first, and has the state that this tab remembers, if any. */
  async show(stage, { state, dark, arrival }) {
    const { assets, page, steps, language, sign } = this.site;
    const fields = new URLSearchParams(arrival.query);
    const names = [...fields.keys()].filter((name) => fields.get(name) && !PLAIN.has(name));
    const place = steps.indexOf(fields.get("step") || (state?.step ?? steps[0]));
    if (place < 0 || !names.every((name) => OWN_SCENE.has(name))) return;
    const frame = await recorded(`${assets}frames/${page}/${place}-${language}-${dark ? "dark" : "light"}.json`);
    const { signal } = this.#waking;
    if (!frame || signal.aborted) return;

    const whole = !names.length && (!state || JSON.stringify({ ...state, language }) === JSON.stringify(frame.state));
    const plots = innerWidth < NARROW_PX ? frame.narrow : frame.plots;
    const { element } = stage;
    const classes = ["waking", ...(whole ? [] : ["words-only"])];
    element.lang = language;
    element.classList.add(...classes);
    stage.receive({ html: frame.html, plots: whole ? plots : {} });
    sign.classList.toggle("aside", whole);
    const controls = element.querySelectorAll(CONTROLS);
    for (const control of controls) control.inert = true;
    // Links work as plain links meanwhile, and shortcuts do nothing.
    element.addEventListener("click", (event) => event.stopPropagation(), { capture: true, signal });
    signal.addEventListener("abort", () => {
      element.classList.remove(...classes);
      for (const control of controls) control.inert = false;
    });
    if (whole) keepFitted(stage);
  }

  end() {
    if (this.#waking.signal.aborted) return;
    this.#waking.abort();
    this.site.wake();
  }
}

/** The app works without it, so a failure is passed over. */
async function recorded(url) {
  try {
    return await (await fetch(url)).json();
  } catch {
    return null;
  }
}

/** The build cannot know a plot's size, so each is scaled into its place until Python has drawn it anew. */
function keepFitted(stage) {
  const { settled } = stage;
  for (const frame of stage.element.querySelectorAll(".plot-frame")) {
    const graph = frame.firstChild;
    const { clientWidth: across, clientHeight: down } = frame;
    const { width = across, height = down } = graph.layout ?? {};
    const scale = Math.min(across / width, down / height);
    const fits = settled || (width === across && height === down);
    const shift = `translate(${(across - scale * width) / 2}px, ${(down - scale * height) / 2}px)`;
    graph.style.transform = fits ? "" : `${shift} scale(${scale})`;
    frame.classList.toggle("scaled", !fits);
  }
  if (!settled) requestAnimationFrame(() => keepFitted(stage));
}
