@echo off
rem Runs Weft from this checkout, building it first if the sources have changed.
setlocal
set "WEFT_ROOT=%~dp0"
set "BUILT=%~dp0app\target"
set "JAVA=java"
if defined JAVA_HOME set "JAVA=%JAVA_HOME%\bin\java"

powershell -NoProfile -Command "Set-Location -LiteralPath $env:WEFT_ROOT; $built = Get-Item app\target\built -ErrorAction Ignore; $sources = Get-ChildItem -Recurse pom.xml, model\src\main, views\src\main, app\src\main, sample-projects\src\main, sample-projects\projects; if (-not $built -or ($sources | Where-Object LastWriteTime -gt $built.LastWriteTime)) { exit 1 }"
if errorlevel 1 (
  echo weft: building; the first time takes a minute or two. 1>&2
  call mvn -B -q -Dquick -DskipTests -f "%WEFT_ROOT%pom.xml" -pl app -am package 1>&2 || exit /b 70
  type nul > "%BUILT%\built"
)
"%JAVA%" "-XX:Flags=%WEFT_ROOT%app\jvm.flags" %JAVA_OPTS% --module-path "%BUILT%\javafx" --add-modules javafx.controls --enable-native-access=javafx.graphics -jar "%BUILT%\weft.jar" %*
