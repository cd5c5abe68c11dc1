@echo off
rem Starts fn's MCP server on Windows, which looks for a program in the current folder first.
if not defined FN_DIR set "FN_DIR=%CD%"
set "FN_PLUGIN_DIR=%~dp0"
cd /d "%~dp0"
fn mcp
