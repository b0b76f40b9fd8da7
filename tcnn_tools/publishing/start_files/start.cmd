@echo off
rem Double-click this file. It installs the course with no network, and opens the first lesson.
setlocal
pushd "%~dp0"
if not exist wheels\contents.json (
  echo This file needs the whole of its folder. If that is a ZIP file, unpack it first.
  goto failed
)
set "install=-B -m tcnn_tools.publishing.installing"
rem The last Python that will do is taken. If none will, any can say why.
set "python="
for %%p in ("python" "py") do call :try "%%~p" -c "import sys"
for %%p in ("python" "py -3.11" "py -3.12" "py -3.13" "py -3.14") do call :try "%%~p" %install% --would-do
if not defined python (
  echo Python is not installed. Install it from python.org, and open this file again. README.md says which version.
  goto failed
)
%python% %install%
if errorlevel 1 goto failed
popd
rem With no "call", cmd never comes back to this file, so the stick can be pulled out.
"%USERPROFILE%\tcnn\open-course.cmd" %*

:failed
pause
exit /b 1

:try
%~1 %2 %3 %4 %5 >nul 2>&1
if "%errorlevel%"=="0" set "python=%~1"
exit /b 0
