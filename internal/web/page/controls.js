// Binds the commands to keys and buttons, and lists them in the help.

/** @import {Command} from "./commands.js" */
import { element, find, keycap, say } from "./dom.js";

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
 * @param {() => boolean} isLoading
 * @returns {() => void} to call after each change: it enables what can be used now
 */
export function bindControls(groups, leaveField, isLoading) {
  const commands = Object.values(groups).flat();
  /** @type {{command: Command, typed: string} | undefined} typing that began before its note had loaded */
  let early;

  /** @param {KeyboardEvent} event */
  const keepEarly = (event) => {
    event.preventDefault();
    if (event.key === "Escape") early = undefined;
    else if (early && event.key === "Backspace") early.typed = early.typed.slice(0, -1);
    else if (early && event.key.length === 1) early.typed += event.key;
  };
  const resumeEarly = () => {
    if (!early || isLoading()) return;
    const { command, typed } = early;
    early = undefined;
    if (!isPossible(command)) {
      say("This note cannot be edited.");
      return;
    }
    command.run();
    const field = document.activeElement;
    if (typed === "" || !(field instanceof HTMLTextAreaElement || field instanceof HTMLInputElement)) return;
    field.value += typed;
    field.dispatchEvent(new Event("input", { bubbles: true }));
  };

  document.addEventListener("keydown", (event) => {
    if (event.defaultPrevented || event.isComposing || document.querySelector("dialog[open]")) return;
    if (early && !event.ctrlKey && !event.metaKey) {
      keepEarly(event);
      return;
    }
    const isInView = event.target instanceof Node && find("#view").contains(event.target);
    if (event.key === "Escape" || (event.key === "Enter" && isInView)) {
      event.preventDefault();
      leaveField();
      return;
    }
    const key = commandKey(event);
    const command = commands.find((command) => command.key === key);
    if (!command) return;
    event.preventDefault();
    if (command.startsTyping && isLoading()) early = { command, typed: "" };
    else if (isPossible(command) && (command.repeats || !event.repeat)) command.run();
  });

  const buttons = [...document.querySelectorAll("button")].flatMap((button) => {
    const command = commands.find((command) => command.name === button.dataset.command);
    return command ? { button, command } : [];
  });
  for (const { button, command } of buttons) {
    button.onclick = () => command.run();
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
    resumeEarly();
  };
}
