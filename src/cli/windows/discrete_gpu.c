// A laptop's drivers give the discrete GPU to a program that exports these.
__attribute__((dllexport)) unsigned NvOptimusEnablement = 1;
__attribute__((dllexport)) unsigned AmdPowerXpressRequestHighPerformance = 1;
