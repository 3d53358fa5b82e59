Weft is under the Apache License 2.0, which is in LICENSE.

It comes with a Java runtime made of OpenJDK and OpenJFX, under the GNU GPL 2 with the Classpath Exception. OpenJDK's
notices are in the runtime's folder "legal". The sources are at https://openjdk.org and https://openjfx.io.

It uses the libraries below, unchanged. Those that are not in the runtime are jars in the folder "lib", with whatever
notices their authors put in them, and can be replaced there.

<#list dependencyMap as entry>
<#assign library = entry.getKey()>
${library.groupId}:${library.artifactId} ${library.version}
  ${entry.getValue()?join("; ")}
  ${library.url!""}
</#list>
