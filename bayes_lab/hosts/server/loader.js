// Streamlit calls this on every rerun and theme change. It must stay synchronous: the clean-up that an
// async function returns is run while the component is still mounted.
export default function (component) {
  const { data, parentElement: host } = component;
  // The address first loaded still lies directly under the app's root, whatever prefix a proxy adds.
  const root = new URL(".", performance.getEntriesByType("navigation")[0].name);
  host.stage ??= import(new URL(`_stage/${data.revision}/stage.js`, root).href).then(
    ({ Stage }) => new Stage(host, root, component),
  );
  const stage = host.stage;
  stage.then((mounted) => mounted.update(component));
  return () => {
    delete host.stage;
    stage.then((mounted) => mounted.close());
  };
}
