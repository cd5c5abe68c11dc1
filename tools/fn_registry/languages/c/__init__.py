"""C and C++."""

# language: name=cpp suffixes=.cpp,.cc,.cxx,.hpp,.hh,.hxx aliases=c++,cxx,cc,cplusplus module=cpp
# language: name=c suffixes=.c,.h family=cpp
