import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";
import { compression } from "vite-plugin-compression2";

const server = process.env.PARLOR_SERVER ?? "http://127.0.0.1:3141";

export default defineConfig({
  root: "app",
  plugins: [react(), compression({ algorithms: ["gzip", "brotliCompress"], include: /\.(html|js|css|svg)$/ })],
  resolve: { tsconfigPaths: true },
  // Inlined files would be data: URLs, which the content security policy need not allow.
  build: { outDir: "../dist", emptyOutDir: true, assetsInlineLimit: 0 },
  server: { host: "127.0.0.1", proxy: { "/api": { target: server, ws: true } } },
});
