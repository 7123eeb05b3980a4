// Starts the page. store.js holds the data, desk.js moves through it, and commands.js lists what can be done.

import * as api from "./api.js";
import { commandsOf } from "./commands.js";
import { bindControls } from "./controls.js";
import { Desk } from "./desk.js";
import { find, say } from "./dom.js";
import { alertLine, drawRelease } from "./frame.js";
import { Store } from "./store.js";
import { joinTabs } from "./tabs.js";
import { numberInAddress, offerChoices, setView } from "./view.js";

/** In milliseconds: how often a lost server is tried. */
const retryPause = 3000;

/** @param {Store} store */
function start(store) {
  const desk = new Desk(store);
  const leaveField = () => {
    desk.showQueue(false);
    find(desk.queue.current === undefined ? "#queue" : "#note").focus({ preventScroll: true });
  };
  const goToResults = () => {
    leaveField();
    desk.inviteTyping();
  };
  const updateControls = bindControls(commandsOf(desk), leaveField, goToResults);

  store.addEventListener("change", () => {
    desk.draw();
    updateControls();
  });
  store.addEventListener("overview", () => desk.takeOverview());
  api.connection.addEventListener("change", () => store.changed());
  setInterval(() => api.connection.isLost && desk.reread(), retryPause);

  find("#view").addEventListener("input", () => desk.narrow());
  find("#view").addEventListener("submit", (event) => event.preventDefault());
  addEventListener("focus", () => desk.reread());
  addEventListener("hashchange", () => {
    const number = numberInAddress();
    if (number === undefined) return;
    desk.showQueue(false);
    desk.goTo(number);
    desk.inviteTyping();
  });
  addEventListener("beforeunload", (event) => {
    const wouldLoseEdits = !store.drafts.areStored && store.drafts.numbers().length > 0;
    if (store.isWriting() || wouldLoseEdits) event.preventDefault();
  });

  drawRelease(store.overview);
  offerChoices(store);
  setView(new URLSearchParams(location.search));
  say("Press ? for help.");
  desk.narrow(numberInAddress());
  find("#note").focus();
  desk.inviteTyping();
}

try {
  const overview = await api.overview();
  start(new Store(overview, await joinTabs()));
} catch (error) {
  find("#progress-text").textContent = "";
  find("#columns").hidden = true;
  find("#alerts").append(alertLine(`Could not load the release: ${api.messageOf(error)}. Reload to try again.`));
}
