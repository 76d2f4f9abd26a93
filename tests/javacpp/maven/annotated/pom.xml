<?xml version="1.0" encoding="UTF-8"?>
<!-- A project with hand-annotated classes, as it is for JavaCPP. The test changes only its coordinates. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>sunda-test</groupId>
  <artifactId>shop</artifactId>
  <version>1</version>

  <properties>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <maven.compiler.release>17</maven.compiler.release>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.bytedeco</groupId>
      <artifactId>javacpp</artifactId>
      <version>1.5.13</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>org.bytedeco</groupId>
        <artifactId>javacpp</artifactId>
        <version>1.5.13</version>
        <executions>
          <execution>
            <goals>
              <goal>build</goal>
            </goals>
            <configuration>
              <classOrPackageName>shop.**</classOrPackageName>
              <includePath>${basedir}/src/main/cpp</includePath>
              <compilerOptions>
                <option>-std=c++11</option>
                <option>-DCURRENCY="new pence"</option>
                <option>-funsigned-char</option>
                <option>${basedir}/src/main/cpp/till.cpp</option>
              </compilerOptions>
              <deleteJniFiles>false</deleteJniFiles>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
