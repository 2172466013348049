// Streamlit calls this on every rerun. The stage starts once, and outlives the component.
export default function (component) {
  // The address first loaded still lies directly under the app's root, whatever prefix a proxy adds.
  const root = new URL(".", performance.getEntriesByType("navigation")[0].name);
  const script = new URL(`_stage/${component.data.revision}/takeover.js`, root);
  window.bayesLab ??= import(script.href).then(({ takeOver }) => takeOver(root, component));
  window.bayesLab.then((update) => update(component));
}
