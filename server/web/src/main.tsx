// Starts the page.
import { render } from "preact";

const root = document.getElementById("app");
if (root) render(<h1>Tessera</h1>, root);
