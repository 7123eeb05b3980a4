// Binds the commands to keys and buttons, and lists them in the help.

/** @import {Command} from "./commands.js" */
import { element, find, keycap } from "./dom.js";

/** @param {Command} command */
const isPossible = (command) => command.isPossible?.() ?? true;

/** @param {string} key */
const keyName = (key) => (/^[A-Z]$/.test(key) ? `Shift+${key}` : key);

/** @param {EventTarget | null} target */
const takesLetters = (target) =>
  target instanceof Element && target.matches("textarea, select, input:not([type=checkbox])");

/**
 * The key of the command that a key press stands for, or "".
 * @param {KeyboardEvent} event
 */
function commandKey(event) {
  const hasControl = (event.ctrlKey || event.metaKey) && !event.getModifierState("AltGraph");
  if (hasControl) return event.key === "Enter" ? "a" : "";
  if (event.altKey || takesLetters(event.target)) return "";
  if (event.target === find("#queue") && event.key === "ArrowDown") return "j";
  if (event.target === find("#queue") && event.key === "ArrowUp") return "k";
  // Caps Lock must not turn "discard the edits" into "drop the correction".
  if (/^[a-z]$/i.test(event.key)) return event.shiftKey ? event.key.toUpperCase() : event.key.toLowerCase();
  return event.key;
}

/**
 * @param {Record<string, Command[]>} groups
 * @param {() => void} leaveField
 * @param {() => void} goToResults
 * @returns {() => void} to call after each change: it enables what can be used now
 */
export function bindControls(groups, leaveField, goToResults) {
  const commands = Object.values(groups).flat();

  /** The key that is still down after moving the focus or the note. Its repeats were not meant for what is there now. */
  let spentKey = "";
  /** @param {KeyboardEvent} event */
  const dropRepeats = (event) => {
    if (!event.repeat) spentKey = "";
    else if (event.key === spentKey) event.preventDefault();
  };
  document.addEventListener("keydown", dropRepeats, { capture: true });

  document.addEventListener("keydown", (event) => {
    if (event.defaultPrevented || event.isComposing || document.querySelector("dialog[open]")) return;
    // A held Enter would press the button again for each next note.
    if (event.repeat && event.key === "Enter" && event.target instanceof HTMLButtonElement) event.preventDefault();
    const isInView = event.target instanceof Node && find("#view").contains(event.target);
    if (event.key === "Escape" || (event.key === "Enter" && isInView)) {
      event.preventDefault();
      spentKey = event.key;
      if (event.key === "Enter") goToResults();
      else leaveField();
      return;
    }
    const key = commandKey(event);
    const command = commands.find((command) => command.key === key);
    if (!command) return;
    event.preventDefault();
    if (!command.repeats) spentKey = event.key;
    if (isPossible(command) && (command.repeats || !event.repeat)) command.run();
  });

  const buttons = [...document.querySelectorAll("button")].flatMap((button) => {
    const command = commands.find((command) => command.name === button.dataset.command);
    return command ? { button, command } : [];
  });
  for (const { button, command } of buttons) {
    button.onclick = (event) => {
      // The second click of a double click would act on the next note, or on a button that has moved under the pointer.
      if (command.repeats || event.detail <= 1) command.run();
    };
    button.title = command.help;
    button.ariaKeyShortcuts = keyName(command.key);
    button.append(" ", keycap(keyName(command.key).replace("Shift+", "⇧")));
  }

  for (const [title, group] of Object.entries(groups)) {
    const rows = group.flatMap(({ key, help }) => [
      element("dt", {}, element("kbd", {}, keyName(key))),
      element("dd", {}, help),
    ]);
    find("#keys").append(element("section", {}, element("h3", {}, title), element("dl", {}, ...rows)));
  }

  return () => {
    for (const { button, command } of buttons) button.disabled = !isPossible(command);
  };
}
