// Connects OpenCode to `fn`. fn writes this file anew, so do not edit it.
// An exception in a plugin would fail the agent's call, so every fault is silence.
import { execFile } from "node:child_process";

// prettier-ignore
const LINE = "@LINE@";
const [SHELL, ...FLAGS] =
  process.platform === "win32"
    ? [
        `${process.env.SystemRoot}/System32/WindowsPowerShell/v1.0/powershell.exe`,
        ...["-NoProfile", "-NonInteractive", "-Command"],
      ]
    : ["/bin/sh", "-c"];
const TOOLS = ["bash", "write", "edit", "apply_patch"];

export const Fn = async ({ client, directory }) => {
  const hints = new Map(); // by call, until it has run
  const turns = new Map(); // those under way, by conversation
  const continued = new Set(); // conversations whose turn a review made go on
  const subagents = new Map(); // to their parent, which is told at its own turn's end

  const ask = (hook, input, output, timeout = 5000) =>
    new Promise((resolve) => {
      const where = { cwd: directory, parent: subagents.get(input?.sessionID) };
      const payload = JSON.stringify({ hook, ...where, input, output });
      const env = { ...process.env, FN_DIR: directory };
      const options = { cwd: directory, env, timeout };
      const done = (_, reply) => resolve(reply);
      const { stdin } = execFile(SHELL, [...FLAGS, LINE], options, done);
      stdin.on("error", () => {}).end(payload);
    })
      .then((reply) => JSON.parse(reply) ?? {})
      .catch(() => ({}));

  const quietly =
    (hook) =>
    (...given) =>
      hook(...given).catch(() => {});

  return {
    "chat.message": quietly(async (input, output) => {
      const { agent, model } = output.message;
      turns.set(input.sessionID, { agent, model });
      const { context } = await ask("chat.message", input, output, 15000);
      const last = output.parts.at(-1);
      if (!context || !last) return;
      const { id, sessionID, messageID } = last;
      const part = { sessionID, messageID, type: "text", synthetic: true };
      output.parts.push({ ...part, id: `${id}fn`, text: context });
    }),

    "tool.execute.before": async (input, output) => {
      if (!TOOLS.includes(input?.tool)) return;
      const reply = await ask("tool.execute.before", input, output);
      if (reply.denial) throw new Error(reply.denial);
      if (reply.context) hints.set(input.callID, reply.context);
    },

    "tool.execute.after": quietly(async (input, output) => {
      if (!TOOLS.includes(input.tool)) return;
      const hint = hints.get(input.callID);
      if (hints.delete(input.callID)) output.output += `\n\n${hint}`;
      void ask("tool.execute.after", input, undefined, 30000);
    }),

    "shell.env": quietly(async (input, output) => {
      if (input.sessionID) output.env.FN_OPENCODE_SESSION = input.sessionID;
    }),

    event: quietly(async ({ event: { type, properties } }) => {
      if (type === "session.compacted") await ask(type, properties);
      if (type === "session.created" && properties.info.parentID) {
        const { id, parentID } = properties.info;
        subagents.set(id, subagents.get(parentID) ?? parentID);
      }
      const id = properties.sessionID;
      if (type === "session.error") turns.delete(id); // as when the user stops it
      if (type !== "session.idle" || subagents.has(id)) return;
      const turn = turns.get(id);
      const input = { sessionID: id, continued: continued.delete(id) };
      if (!turns.delete(id)) return;
      const { context } = await ask(type, input, undefined, 30000);
      if (!context || turns.has(id)) return;
      continued.add(id);
      const parts = [{ type: "text", text: context }];
      await client.session.prompt({ path: { id }, body: { ...turn, parts } });
    }),
  };
};
