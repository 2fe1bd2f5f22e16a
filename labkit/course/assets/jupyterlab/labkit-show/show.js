// Live slides. A show only hides and enlarges the cells of an open notebook, so they run as ever.
const STEP_KEYS = { ArrowRight: 1, ArrowDown: 1, " ": 1, ArrowLeft: -1, ArrowUp: -1 };
const CLICKER_KEYS = { PageDown: 1, PageUp: -1 };
const FITS = [1, 0.93, 0.86, 0.8, 0.75]; // A slide shrinks this far, and then scrolls.
const CONTROLS = "input, textarea, select, button, summary, [role=slider], [contenteditable=true]";

// Each slide is a list of cells, one for each step. Those for home come last.
function slidesOf(notebook) {
  const slides = [];
  let section = "";
  for (const cell of notebook.widgets) {
    const { slide_type: kind, for_home: isHome } = cell.model.getMetadata("slideshow") ?? {};
    const isProse = cell.model.type === "markdown";
    if (isProse) section = cell.model.sharedModel.source.match(/^#{1,2} (.+)/)?.[1] ?? section;
    if (kind === "skip" || kind === "notes") continue;
    if (kind === "fragment" && slides.length) slides.at(-1).cells.push(cell);
    else slides.push({ cells: [cell], isHome: Boolean(isHome), section });
  }
  return slides.sort((a, b) => a.isHome - b.isHome);
}

export class Show {
  constructor(panel, { shell, commands }) {
    this.panel = panel;
    this.commands = commands;
    this.notebook = panel.content;
    this.ending = new AbortController();
    const { signal } = this.ending;
    const listen = (target, type, listener, capture) =>
      target.addEventListener(type, listener.bind(this), { capture, signal });
    const follow = (lumino, listener) => {
      lumino.connect(listener, this);
      signal.addEventListener("abort", () => lumino.disconnect(listener, this));
    };
    if (!slidesOf(this.notebook).length) return;

    // JupyterLab may otherwise leave the cells that are far from the screen undrawn.
    this.config = this.notebook.notebookConfig;
    this.notebook.notebookConfig = { ...this.config, windowingMode: "none" };
    this.notebook.update();
    this.footer = Object.assign(document.createElement("footer"), { className: "labkit-footer" });
    panel.node.append(this.footer);
    panel.addClass("labkit-show");
    this.sizes = new ResizeObserver(() => requestAnimationFrame(() => this.shrinkToFit()));

    listen(window, "keydown", this.onKey, true);
    listen(document.body, "keydown", this.shieldNotebook, false);
    listen(window, "resize", this.draw, false);
    listen(window, "dblclick", this.keepProseRendered, true);
    follow(shell.currentChanged, () => shell.currentWidget !== panel && this.end());
    follow(panel.disposed, this.end);
    follow(this.notebook.model.cells.changed, () => requestAnimationFrame(() => this.start()));
    this.start();
  }

  // From the slide of the selected cell. Run All selects the last, which means the beginning.
  start() {
    const { widgets, activeCellIndex } = this.notebook;
    this.slides = slidesOf(this.notebook);
    this.steps = this.slides.flatMap((slide) => slide.cells.map((cell) => ({ slide, cell })));
    if (!this.steps.length || this.ending.signal.aborted) return this.end();
    const upToHere = activeCellIndex < widgets.length - 1 ? widgets.slice(0, activeCellIndex + 1) : [];
    const places = upToHere.map((cell) => this.steps.findIndex((step) => step.cell === cell));
    this.goTo(places.findLast((place) => place >= 0) ?? 0);
  }

  goTo(place) {
    this.place = Math.max(0, Math.min(place, this.steps.length - 1));
    this.notebook.activeCellIndex = this.notebook.widgets.indexOf(this.step.cell);
    this.draw();
    this.stopEditing();
  }

  get step() {
    return this.steps[this.place];
  }

  get isEditing() {
    return Boolean(document.activeElement?.closest(".labkit-show .jp-InputArea-editor"));
  }

  draw() {
    const { slide, cell: current } = this.step;
    this.sizes.disconnect();
    for (const cell of this.notebook.widgets) {
      const place = slide.cells.indexOf(cell);
      cell.toggleClass("labkit-on", place >= 0);
      cell.toggleClass("labkit-later", place > slide.cells.indexOf(current));
      if (place >= 0) this.sizes.observe(cell.node);
    }
    const alike = this.slides.filter((other) => other.isHome === slide.isHome);
    this.footer.dataset.section = slide.section;
    this.footer.textContent = `${slide.isHome ? "For home " : ""}${alike.indexOf(slide) + 1} / ${alike.length}`;
    this.fit = 0;
    this.shrinkToFit();
    this.scroller.scrollTop = 0;
  }

  get scroller() {
    return this.notebook.node.querySelector(".jp-WindowedPanel-outer");
  }

  // It never grows again within a step, or a slider would move under the hand that drags it.
  shrinkToFit() {
    if (this.ending.signal.aborted) return;
    const screen = Math.min(innerWidth / 1120, innerHeight / 720);
    for (; ; this.fit++) {
      this.panel.node.style.setProperty("--scale", screen * FITS[this.fit]);
      const fits = this.scroller.scrollHeight <= this.scroller.clientHeight;
      if (fits || this.fit === FITS.length - 1) return;
    }
  }

  onKey(event) {
    const { key, shiftKey } = event;
    const hasModifier = event.ctrlKey || event.metaKey || event.altKey;
    // A dialog, the completer or an input method has the keyboard for the moment.
    if (event.isComposing || document.querySelector(".jp-Dialog, .jp-mod-completer-active")) return;
    const isFree = !this.isEditing && !event.target.closest?.(CONTROLS);
    if (key in CLICKER_KEYS) this.goTo(this.place + CLICKER_KEYS[key]);
    else if (key === "Enter" && (hasModifier || shiftKey)) this.run();
    else if (key === "Escape") isFree ? this.end() : this.stopEditing();
    else if (this.leavesEditor(key) || key === "F5"); // A clicker's play button sends F5.
    else if (!isFree || hasModifier) return;
    else if (key in STEP_KEYS) this.goTo(this.place + (shiftKey ? -1 : STEP_KEYS[key]));
    else if (key === "Home" || key === "End") this.goTo(key === "Home" ? 0 : this.steps.length);
    else if (key === "Enter") this.edit();
    else return;
    event.preventDefault();
    event.stopImmediatePropagation();
  }

  // JupyterLab's shortcuts listen above the body. Only those that keep every cell may hear a key.
  shieldNotebook(event) {
    const letter = event.ctrlKey || event.metaKey ? event.key.toLowerCase() : "";
    const isForEditor = this.isEditing && (["z", "y", "/"].includes(letter) || event.key === "Tab");
    const isForDialog = event.target.closest(".jp-Dialog, .jp-mod-completer-active");
    if (!(letter === "s" || isForEditor || (isForDialog && !letter))) event.stopPropagation();
  }

  // Past its first or last line, the cursor would go to a cell that is not on the screen.
  leavesEditor(key) {
    const { editor } = this.notebook.activeCell;
    const edges = { ArrowUp: 0, ArrowDown: editor?.lineCount - 1 };
    return this.isEditing && edges[key] === editor.getCursorPosition().line;
  }

  keepProseRendered(event) {
    if (event.target.closest(".jp-MarkdownCell")) event.stopPropagation();
  }

  // The last code cell on the screen becomes the selected one.
  selectCode() {
    const shown = this.step.slide.cells.filter((cell) => !cell.hasClass("labkit-later"));
    const cell = shown.findLast((cell) => cell.model.type === "code");
    if (cell && !this.isEditing) this.notebook.activeCellIndex = this.notebook.widgets.indexOf(cell);
    return cell;
  }

  edit() {
    const cell = this.selectCode();
    if (!cell) return;
    cell.addClass("labkit-open");
    if (cell.inputHidden) [this.unfolded, cell.inputHidden] = [cell, false];
    this.notebook.mode = "edit";
    cell.editor.focus();
  }

  stopEditing() {
    if (this.unfolded) [this.unfolded.inputHidden, this.unfolded] = [true, null];
    for (const cell of this.notebook.widgets) cell.removeClass("labkit-open");
    this.notebook.mode = "command";
    this.notebook.activeCell?.node.focus({ preventScroll: true });
  }

  run() {
    if (this.selectCode()) this.commands.execute("notebook:run-cell");
    this.stopEditing();
  }

  end() {
    if (this.ending.signal.aborted) return;
    this.ending.abort();
    this.sizes.disconnect();
    this.footer.remove();
    if (this.panel.isDisposed) return;
    this.panel.removeClass("labkit-show");
    this.notebook.notebookConfig = this.config;
    this.notebook.scrollToItem(this.notebook.activeCellIndex, "center");
  }
}
