"""JavaScript and TypeScript, also inside Vue and Svelte components."""

# language: name=js suffixes=.js,.jsx,.mjs,.cjs aliases=javascript,jsx,node,nodejs interpreters=node
# language: name=ts suffixes=.ts,.tsx,.mts,.cts aliases=typescript,tsx family=js
# language: name=vue suffixes=.vue family=js module=vue
# language: name=svelte suffixes=.svelte family=js module=vue
