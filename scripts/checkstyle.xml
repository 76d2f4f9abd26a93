<?xml version="1.0"?>
<!DOCTYPE module PUBLIC "-//Checkstyle//DTD Checkstyle Configuration 1.3//EN"
  "https://checkstyle.org/dtds/configuration_1_3.dtd">
<!-- Likely mistakes only: layout is google-java-format's job, and javac runs with -Xlint:all. -->
<module name="Checker">
  <module name="TreeWalker">
    <module name="AvoidStarImport"/>
    <module name="DefaultComesLast"/>
    <module name="EmptyCatchBlock">
      <property name="exceptionVariableName" value="expected|ignored"/>
    </module>
    <module name="EmptyStatement"/>
    <module name="EqualsHashCode"/>
    <module name="FallThrough"/>
    <module name="IllegalImport"/>
    <module name="ModifierOrder"/>
    <module name="NeedBraces"/>
    <module name="RedundantImport"/>
    <module name="SimplifyBooleanExpression"/>
    <module name="SimplifyBooleanReturn"/>
    <module name="StringLiteralEquality"/>
    <module name="UnusedImports"/>
    <module name="UnusedLocalVariable"/>
    <module name="UpperEll"/>
  </module>
  <!-- These are written as users write programs against generated bindings. -->
  <module name="SuppressionSingleFilter">
    <property name="files" value="[\\/](tests[\\/](?!java[\\/])|examples[\\/])"/>
    <property name="checks" value="AvoidStarImport|NeedBraces|UnusedLocalVariable"/>
  </module>
</module>
