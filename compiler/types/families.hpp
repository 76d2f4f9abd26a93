#pragma once

#include "types/family.hpp"

namespace sunda::types {

const Family& primitiveFamily();
const Family& enumFamily();
const Family& memoryFamily();
const Family& pointerPointerFamily();
const Family& opaqueFamily();
const Family& objectFamily();
const Family& stringFamily();
const Family& uniquePointerFamily();
const Family& sharedPointerFamily();
const Family& pairFamily();
const Family& tupleFamily();
const Family& optionalFamily();
const Family& variantFamily();
const Family& tagFamily();
const Family& referenceWrapperFamily();
const Family& standardClassFamily();
const Family& complexFamily();
const Family& chronoFamily();
const Family& callbackFamily();
const Family& memberPointerFamily();
const Family& substituteFamily();
const Family& fixedArrayFamily();
const Family& elementsFamily();
const Family& sequenceFamily();
const Family& spanFamily();
const Family& sliceFamily();
const Family& mapFamily();
const Family& setFamily();
const Family& standardIteratorFamily();

}  // namespace sunda::types
