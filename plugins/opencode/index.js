// Adds fn's skills and its MCP server to its hooks.
import { execFile } from "node:child_process";
import { fileURLToPath } from "node:url";
import { Fn as hooksOf } from "./hooks.js";

const shared = (name) => fileURLToPath(new URL(`../fn/${name}`, import.meta.url));

export const Fn = async (given) => {
  const env = { ...process.env, PATH: `${process.env.HOME}/.local/state/fn/user:${process.env.PATH}` };
  execFile("/bin/sh", [shared("missing.sh"), "message"], { cwd: "/", env }, (_, said) => {
    if (!said) return;
    const body = { ...JSON.parse(said), variant: "info", duration: 30000 };
    given.client.tui.showToast({ body }).catch(() => {});
  });
  return {
    ...(await hooksOf(given)),
    config: async (config) => {
      const server = shared(process.platform === "win32" ? "mcp.cmd" : "mcp");
      const environment = { FN_DIR: given.directory };
      (config.mcp ??= {}).fn ??= { type: "local", command: [server], environment };
      ((config.skills ??= {}).paths ??= []).push(shared("skills"));
    },
  };
};
