/* Found before a scheme's own header of this name, which often makes the function an empty macro.
 */
#include "../c-scheme/crypto_declassify.h"
