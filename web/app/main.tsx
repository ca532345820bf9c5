import "@ui/styles/index.css";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { Provider } from "react-redux";
import { BrowserRouter } from "react-router";
import { followVisitor } from "./follow/follow";
import { allowSoundOnTouch } from "./follow/sound";
import { Pages } from "./shell/Pages";
import { Shell } from "./shell/Shell";
import { followStoredToken } from "./store/identity";
import { store } from "./store/store";

followVisitor();
followStoredToken();
allowSoundOnTouch();

const root = document.getElementById("root");
if (!root) throw new Error("index.html has no #root.");
createRoot(root).render(
  <StrictMode>
    <Provider store={store}>
      <BrowserRouter>
        <Shell>
          <Pages />
        </Shell>
      </BrowserRouter>
    </Provider>
  </StrictMode>,
);
