// Everything that can be done, in one table that the keys, the buttons and the help all follow.

/** @import {Item} from "./api.js" */
/** @import {Desk} from "./desk.js" */
import { find, findAs, say } from "./dom.js";
import { isNarrowed } from "./view.js";

/**
 * @typedef {object} Command
 * @property {string} name is what a button's data-command says
 * @property {string} key
 * @property {string} help
 * @property {() => void} run
 * @property {() => boolean} [isPossible]
 * @property {boolean} [repeats] while its key is held down
 */

/**
 * @param {Desk} desk
 * @returns {Record<string, Command[]>} by their heading in the help
 */
export function commandsOf(desk) {
  const { pane, store } = desk;
  const { editor } = pane;

  /** @type {(run: (item: Item) => void, when?: (item: Item) => boolean) => Pick<Command, "run" | "isPossible">} */
  const onNote = (run, when = () => true) => ({
    run: () => pane.item && run(pane.item),
    isPossible: () => pane.item !== undefined && when(pane.item),
  });
  /** @type {typeof onNote} for what cannot overtake a save that is under way */
  const onSettledNote = (run, when = () => true) => onNote(run, (item) => !store.isBeingWritten(item.number) && when(item));
  /** @param {() => void} run */
  const onForm = (run) => onNote(run, (item) => item.editable);
  /** @param {string} selector */
  const focusInQueue = (selector) => {
    desk.showQueue(true);
    find(selector).focus();
  };
  const suggest = async () => {
    const isTaken = await pane.takeSuggestion();
    say(isTaken ? "Took the suggestion. Press a to save." : "There is no suggestion.");
  };

  return {
    Review: [
      { name: "accept", key: "a", help: "Accept, with your edits, and move on", ...onNote((note) => desk.accept(note)) },
      { name: "suggest", key: "s", help: "Put the suggestion in the editor", ...onForm(suggest) },
      {
        name: "suggestAll",
        key: "S",
        help: "Look at all suggestions in the view, and take them",
        run: () => desk.suggestAll(),
        isPossible: () => desk.suggestible().length > 0,
      },
      { name: "undo", key: "z", help: "Undo", run: () => desk.undo(), isPossible: () => desk.undos.length > 0 },
      {
        name: "restore",
        key: "Z",
        help: "Put an edit that was undone back in the editor",
        ...onNote((note) => desk.restore(note), (item) => desk.undoneEdits.has(item.number) && !pane.isEdited()),
      },
      {
        name: "reopen",
        key: "r",
        help: "Reopen an accepted note",
        ...onSettledNote((note) => desk.change(note, "reopen", "Reopened"), (item) => item.state === "done"),
      },
      {
        name: "drop",
        key: "X",
        help: "Drop the correction: back to the author’s note",
        ...onSettledNote((note) => desk.change(note, "drop", "Dropped the correction of"), (item) => item.corrected),
      },
    ],
    Edit: [
      { name: "edit", key: "e", help: "Edit the text (Ctrl+Enter saves, Esc leaves)", ...onForm(() => editor.focus()) },
      { name: "kinds", key: "c", help: "Change the kinds", ...onForm(() => editor.press(".kinds")) },
      { name: "sigs", key: "g", help: `Change the ${store.overview.sig_name}s`, ...onForm(() => editor.press(".sigs")) },
      { name: "urgent", key: "u", help: "Urgent, or not", ...onForm(() => editor.press("input")) },
      { name: "hide", key: "h", help: "Hide from the document, or show", ...onForm(() => editor.toggleHidden()) },
      { name: "add", key: "n", help: "Add another note (empty one to remove it)", ...onForm(() => editor.addNote()) },
      {
        name: "keep",
        key: "m",
        help: "Keep my edits of a note that changed meanwhile",
        ...onNote(() => desk.keepEdits(), () => pane.hasConflict()),
      },
      {
        name: "discard",
        key: "x",
        help: "Discard edits that are not saved",
        ...onSettledNote((note) => desk.discard(note), () => pane.isEdited()),
      },
    ],
    Move: [
      { name: "next", key: "j", help: "Next, without accepting", run: () => desk.step(1), repeats: true },
      { name: "previous", key: "k", help: "Previous", run: () => desk.step(-1), repeats: true },
      { name: "search", key: "/", help: "Search (Enter goes to the results)", run: () => focusInQueue("#q") },
      { name: "filter", key: "f", help: "Narrow by state, heading and more", run: () => focusInQueue("#state") },
      { name: "clear", key: "F", help: "Show all that is left", run: () => desk.clearView(), isPossible: isNarrowed },
      {
        name: "queue",
        key: "q",
        help: "The queue or the note, on a narrow screen",
        run: () => desk.showQueue(!document.body.classList.contains("browsing")),
      },
    ],
    Release: [
      { name: "github", key: "o", help: "Open the pull request on GitHub", ...onNote(() => find("#link").click()) },
      { name: "document", key: "d", help: "Open the finished document", run: () => window.open("document.html") },
      {
        name: "refresh",
        key: "R",
        help: "Read GitHub again",
        run: () => desk.refresh(),
        isPossible: () => !desk.isRefreshing,
      },
      { name: "help", key: "?", help: "This help", run: () => findAs("#help", HTMLDialogElement).showModal() },
    ],
  };
}
