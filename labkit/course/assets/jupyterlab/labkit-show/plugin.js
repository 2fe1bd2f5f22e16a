// The Present button. JupyterLab asks an extension for `init` and `get` alone, so plain
// JavaScript will do, and nothing has to be compiled.
{
  const here = document.currentScript.src;
  const plugin = {
    id: "labkit-show:plugin",
    autoStart: true,
    async activate(app) {
      const href = new URL("show.css", here);
      document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href }));
      const isNotebook = () => app.shell.currentWidget?.hasClass("jp-NotebookPanel") ?? false;
      app.commands.addCommand("labkit:present", {
        label: "Present",
        caption: "Show this notebook as slides. Esc ends the show",
        execute: () => isNotebook() && new Show(app.shell.currentWidget, app),
      });
      const { Show } = await import(new URL("show.js", here));
    },
  };
  (window._JUPYTERLAB ??= {})["labkit-show"] = { init() {}, get: async () => () => plugin };
}
