import { byId } from "./dom.js";
import { wireCopyButtons } from "./share.js";

wireCopyButtons(byId("inviting"));
